local campaign = require("campaign")
local sets = require("sets")

return campaign({
  api = 2,
  name = { en = "Heart", zh = "爱心" },
  description = {
    en = "Lines run through empty space. Stuck? Hint and Undo help, but cost the third star.",
    zh = "连线可以穿过空位。卡住了可以用“提示”和“撤销”，但就拿不到第三颗星了。",
  },
  layout = [[
    . ? ? ? . . ? ? ? .
    ? ? ? ? ? ? ? ? ? ?
    ? ? ? ? ? ? ? ? ? ?
    ? ? ? ? ? ? ? ? ? ?
    . ? ? ? ? ? ? ? ? .
    . . ? ? ? ? ? ? . .
    . . . ? ? ? ? . . .
    . . . . ? ? . . . .
  ]],
  tiles = sets("fruit", "treats", "sky"),
  time_limit = 235,
  hints = 2,
  shuffles = 2,
  backdrop = "pond",
  stars = { 2800, 3350, 4350 },
})
