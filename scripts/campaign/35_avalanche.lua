local campaign = require("campaign")
local ice = require("ice")
local sets = require("sets")

return campaign(ice({
  api = 2,
  name = { en = "Avalanche", zh = "雪崩" },
  description = {
    en = "Ice falls with its tile. Thaw it before it slips away.",
    zh = "冰块会随牌一起下落，趁早解冻。",
  },
  layout = [[
    . . . # * * * * # . . .
    . ? ? ? * * * * ? ? ? .
    ? ? ? * ? * * ? * ? ? ?
    ? ? ? ? ? ? ? ? ? ? ? ?
    ? ? ? * ? ? ? ? * ? ? ?
    ? ? ? ? ? * * ? ? ? ? ?
    ? ? * ? ? ? ? ? ? * ? ?
    ? ? ? ? ? ? ? ? ? ? ? ?
  ]],
  tiles = sets("animals", "sea", "sky", "treats"),
  gravity = "down",
  time_limit = 240,
  hints = 1,
  shuffles = 2,
  backdrop = "snow",
  stars = { 3400, 5500, 7400 },
}))
