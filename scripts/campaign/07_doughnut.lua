local campaign = require("campaign")
local sets = require("sets")

return campaign({
  api = 2,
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
  hints = 2,
  shuffles = 2,
  backdrop = "pond",
  stars = { 2800, 3350, 4350 },
})
