local bonus = require("bonus")
local ice = require("ice")
local sets = require("sets")

return ice({
  name = { en = "Avalanche", zh = "雪崩" },
  description = {
    en = "Ice falls with its tile. Thaw it before it slips away.",
    zh = "冰块会随牌一起下落，趁早解冻。",
  },
  layout = [[
    . . . . * * * * . . . .
    . . . ? * * * * ? . . .
    . . ? * ? * * ? * ? . .
    . . ? ? ? ? ? ? ? ? . .
    . ? ? * ? ? ? ? * ? ? .
    ? ? ? ? ? * * ? ? ? ? ?
    ? ? * ? ? ? ? ? ? * ? ?
    ? ? ? ? ? ? ? ? ? ? ? ?
  ]],
  tiles = sets("animals", "sea", "sky"),
  gravity = "down",
  time_limit = 140,
  stars = { 2700, 3700, 4000 },
  on_win = bonus.time,
})
