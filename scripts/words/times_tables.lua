-- To make your own lesson, change the name and the list. Each line is one pair.
local lesson = require("word_lesson")

local list = [[
  3 × 4 = 12
  3 × 7 = 21
  4 × 6 = 24
  3 × 9 = 27
  4 × 7 = 28
  4 × 8 = 32
  5 × 7 = 35
  6 × 6 = 36
  6 × 7 = 42
  5 × 9 = 45
  6 × 8 = 48
  7 × 7 = 49
  6 × 9 = 54
  7 × 8 = 56
  7 × 9 = 63
  8 × 8 = 64
  8 × 9 = 72
  9 × 9 = 81
]]

local level = lesson({
  api = 3,
  name = { en = "Times tables", zh = "乘法口诀" },
  description = {
    en = "Match each product with its answer.",
    zh = "把每个乘法算式和它的得数连起来。",
  },
  backdrop = "bamboo",
}, list)

return level
