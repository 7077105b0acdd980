local campaign = require("campaign")
local sets = require("sets")

return campaign({
  api = 2,
  name = { en = "Pagoda", zh = "宝塔" },
  description = {
    en = "The last climb: walls, falling tiles and two moves to spare.",
    zh = "最后一关：石墙、落牌，只多给两步。",
  },
  layout = [[
    . . . . . . ? ? . . . . . .
    . . . . ? ? ? ? ? ? . . . .
    . . # ? ? ? ? ? ? ? ? # . .
    . . . . ? ? ? ? ? ? . . . .
    . # ? ? ? ? ? ? ? ? ? ? # .
    . . . ? ? ? ? ? ? ? ? . . .
    # ? ? ? ? ? ? ? ? ? ? ? ? #
    . . ? ? ? ? ? ? ? ? ? ? . .
    . ? ? ? ? ? . . ? ? ? ? ? .
  ]],
  tiles = sets("animals", "fruit", "sea"),
  gravity = "down",
  move_limit = 38,
  time_limit = 175,
  hints = 1,
  shuffles = 2,
  backdrop = "peaks",
  stars = { 3600, 5100, 6800 },
})
