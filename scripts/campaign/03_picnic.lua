local bonus = require("bonus")
local sets = require("sets")

---@type Level
return {
  name = { en = "Picnic", zh = "野餐" },
  description = {
    en = "Stuck? Hint shows a pair, and Undo takes one back.",
    zh = "卡住了？“提示”会指出一对，“撤销”能退回一步。",
  },
  rows = 4,
  cols = 8,
  tiles = sets("fruit", "treats"),
  time_limit = 280,
  stars = { 1600, 3100, 3650 },
  on_win = bonus.time,
}
