local bonus = require("bonus")
local ice = require("ice")
local sets = require("sets")

return ice({
  name = { en = "Snowflake", zh = "雪花" },
  description = {
    en = "When only ice is in the way it cracks, at 50 points a tile.",
    zh = "只剩冰块挡路时冰会自行裂开，每块扣 50 分。",
  },
  layout = [[
    ? ? . . . ? . . . ? ?
    ? * ? . ? * ? . ? * ?
    . ? * ? ? * ? ? * ? .
    . . ? ? * * * ? ? . .
    ? ? * * * . * * * ? ?
    . . ? ? * * * ? ? . .
    . ? * ? ? * ? ? * ? .
    ? * ? . ? * ? . ? * ?
    ? ? . . . ? . . . ? ?
  ]],
  tiles = sets("animals", "sea", "sky"),
  time_limit = 150,
  stars = { 2300, 3800, 4150 },
  on_win = bonus.time,
})
