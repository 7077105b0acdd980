-- To make your own lesson, change the name and the list. Each line is one pair.
local lesson = require("word_lesson")

local list = [[
  米饭 = rice
  面条 = noodles
  茶 = tea
  水 = water
  牛奶 = milk
  鸡蛋 = egg
  面包 = bread
  苹果 = apple
  香蕉 = banana
  汤 = soup
  蛋糕 = cake
  盐 = salt
  糖 = sugar
  梨 = pear
  桃 = peach
  葡萄 = grape
]]

local level = lesson({
  api = 3,
  name = { en = "Food words", zh = "食物单词" },
  description = {
    en = "Match each Chinese word with its English one.",
    zh = "把每个中文词和对应的英文单词连起来。",
  },
  backdrop = "autumn",
}, list)

return level
