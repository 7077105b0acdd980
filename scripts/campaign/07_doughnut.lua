local bonus = require("bonus")
local sets = require("sets")

---@type Level
return {
  name = { en = "Doughnut", zh = "甜甜圈" },
  description = {
    en = "A hole is a second edge: link across it.",
    zh = "中间的空洞也是边缘，可以隔空相连。",
  },
  layout = [[
    . . ? ? ? ? ? ? . .
    . ? ? ? ? ? ? ? ? .
    ? ? ? ? . . ? ? ? ?
    ? ? ? . . . . ? ? ?
    ? ? ? . . . . ? ? ?
    ? ? ? ? . . ? ? ? ?
    . ? ? ? ? ? ? ? ? .
    . . ? ? ? ? ? ? . .
  ]],
  tiles = sets("treats", "fruit", "animals"),
  time_limit = 230,
  stars = { 2800, 3300, 3800 },
  on_win = bonus.time,
}
