local bonus = require("bonus")
local sets = require("sets")

---@type Level
return {
  name = { en = "Farmyard", zh = "农家院" },
  description = {
    en = "When no pair can go, Shuffle. Time left over earns the stars.",
    zh = "无牌可消时就“洗牌”。剩余时间越多，星星越多。",
  },
  rows = 6,
  cols = 8,
  tiles = sets("animals", "garden"),
  time_limit = 260,
  stars = { 2400, 3150, 3900 },
  on_win = bonus.time,
}
