local campaign = require("campaign")
local coins = require("coins")
local sets = require("sets")

return campaign(coins(500, {
  api = 2,
  name = { en = "Treasure", zh = "寻宝" },
  description = {
    en = "Coins are worth 500. Reach 6,500 points in 36 moves.",
    zh = "每枚金币 500 分。在 36 步之内达到 6500 分。",
  },
  layout = [[
    . . ? ? ? ? ? ? ? ? . .
    . ? ? ? ? ? ? ? ? ? ? .
    ? ? ? * ? ? ? ? * ? ? ?
    ? ? ? ? ? * * ? ? ? ? ?
    ? ? ? ? ? # # ? ? ? ? ?
    ? ? ? ? ? * * ? ? ? ? ?
    ? ? ? * ? ? ? ? * ? ? ?
    ? ? ? ? ? ? ? ? ? ? ? ?
  ]],
  tiles = sets("sea", "sky", "treats", "fruit"),
  target_score = 6500,
  move_limit = 36,
  time_limit = 175,
  hints = 1,
  shuffles = 2,
  -- The dealer knows nothing of the target, so these are deals that have been won.
  seeds = {
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24,
  },
  backdrop = "peaks",
  stars = { 6500, 7700, 9350 },
}))
