local campaign = require("campaign")
local sets = require("sets")

return campaign({
  api = 2,
  name = { en = "Butterfly", zh = "蝴蝶" },
  description = {
    en = "Reach 2,400 points. The two wings can link to each other.",
    zh = "达到 2400 分。两只翅膀之间也能相连。",
  },
  layout = [[
    ? ? ? . . . . . . ? ? ?
    ? ? ? ? ? . . ? ? ? ? ?
    ? ? ? ? ? ? ? ? ? ? ? ?
    . ? ? ? ? ? ? ? ? ? ? .
    . . . ? ? ? ? ? ? . . .
    . ? ? ? ? . . ? ? ? ? .
    . ? ? ? . . . . ? ? ? .
  ]],
  tiles = sets("garden", "fruit", "sky"),
  target_score = 2400,
  time_limit = 195,
  hints = 2,
  shuffles = 2,
  backdrop = "pond",
  stars = { 2400, 2900, 3750 },
})
