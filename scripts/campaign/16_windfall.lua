local campaign = require("campaign")
local sets = require("sets")

return campaign({
  api = 2,
  name = { en = "Windfall", zh = "落果" },
  description = {
    en = "After each match, the tiles above fall down.",
    zh = "每消去一对，上面的牌就会落下。",
  },
  rows = 6,
  cols = 12,
  tiles = sets("fruit", "garden"),
  gravity = "down",
  time_limit = 260,
  hints = 2,
  shuffles = 2,
  backdrop = "autumn",
  stars = { 3600, 4350, 5800 },
})
