-- To make your own lesson, change the name and the list. Each line is one pair.
local lesson = require("word_lesson")

local list = [[
  1 + 2 = 3
  2 + 2 = 4
  2 + 3 = 5
  1 + 5 = 6
  3 + 4 = 7
  5 + 3 = 8
  4 + 5 = 9
  7 + 3 = 10
  5 + 6 = 11
  8 + 4 = 12
  6 + 7 = 13
  9 + 5 = 14
  7 + 8 = 15
  9 + 7 = 16
  8 + 9 = 17
  9 + 9 = 18
]]

local level = lesson({
  api = 3,
  name = { en = "Sums", zh = "加法" },
  description = {
    en = "Match each sum with its answer.",
    zh = "把每个算式和它的得数连起来。",
  },
  backdrop = "pond",
}, list)

return level
