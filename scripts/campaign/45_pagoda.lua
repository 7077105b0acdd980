local bonus = require("bonus")
local sets = require("sets")

---@type Level
return {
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
  time_limit = 105,
  stars = { 3600, 3900, 4150 },
  on_win = bonus.time_and_moves,
}
