-- To make your own lesson, change the name and the list. Each line is one pair.
local lesson = require("word_lesson")

local list = [[
  猫 = cat
  狗 = dog
  鱼 = fish
  鸟 = bird
  马 = horse
  牛 = cow
  羊 = sheep
  猪 = pig
  兔子 = rabbit
  老虎 = tiger
  熊猫 = panda
  猴子 = monkey
  鸭子 = duck
  蛇 = snake
  狐狸 = fox
  青蛙 = frog
  狮子 = lion
  蜜蜂 = bee
]]

local level = lesson({
  api = 3,
  name = { en = "Animal words", zh = "动物单词" },
  description = {
    en = "Match each Chinese word with its English one.",
    zh = "把每个中文词和对应的英文单词连起来。",
  },
  backdrop = "meadow",
}, list)

return level
