local bonus = require("bonus")
local ice = require("ice")
local sets = require("sets")

return ice({
  name = { en = "Frozen pond", zh = "冰湖" },
  description = { en = "Thaw your way in from the shore.", zh = "从岸边一步步融到湖心。" },
  layout = [[
    . . ? ? ? ? ? ? ? ? . .
    . ? ? ? ? ? ? ? ? ? ? .
    ? ? ? * * * * * * ? ? ?
    ? ? ? * * * * * * ? ? ?
    ? ? ? * * * * * * ? ? ?
    . ? ? ? ? ? ? ? ? ? ? .
    . . ? ? ? ? ? ? ? ? . .
  ]],
  tiles = sets("sea", "garden", "sky"),
  time_limit = 155,
  stars = { 2700, 3900, 4250 },
  on_win = bonus.time,
})
