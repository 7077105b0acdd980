local campaign = require("campaign")
local sets = require("sets")

return campaign({
  api = 2,
  name = { en = "Crown", zh = "王冠" },
  description = {
    en = "Reach 2,800 points before the sand runs out.",
    zh = "在时间用完之前达到 2800 分。",
  },
  layout = [[
    ? . . . . ? ? . . . . ?
    ? ? . . ? ? ? ? . . ? ?
    ? ? ? . ? ? ? ? . ? ? ?
    ? ? ? ? ? ? ? ? ? ? ? ?
    . ? ? ? ? ? ? ? ? ? ? .
    . ? ? ? ? ? ? ? ? ? ? .
    . . . . . . . . . . . .
    . ? ? ? ? ? ? ? ? ? ? .
  ]],
  tiles = sets("animals", "sky", "treats", "fruit"),
  target_score = 2800,
  time_limit = 220,
  hints = 2,
  shuffles = 2,
  backdrop = "pond",
  stars = { 2800, 3350, 4400 },
})
