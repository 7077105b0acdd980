local lesson = require("lesson")

-- Each line is one pair.
local list = [[
  猫 = cat
  狗 = dog
  鱼 = fish
  鸟 = bird
]]

return lesson({
  api = 2,
  name = "Animals",
}, list)
