local bonus = require("bonus")
local sets = require("sets")

---@type Level
return {
  name = { en = "Windfall", zh = "落果" },
  description = {
    en = "After each match, the tiles above fall down.",
    zh = "每消去一对，上面的牌就会落下。",
  },
  rows = 6,
  cols = 12,
  tiles = sets("fruit", "garden"),
  gravity = "down",
  time_limit = 205,
  stars = { 3600, 4050, 4500 },
  on_win = bonus.time,
}
