local bonus = require("bonus")
local sets = require("sets")

---@type Level
return {
  name = { en = "Heart", zh = "爱心" },
  description = {
    en = "Lines run through empty space, so every notch is a way in.",
    zh = "连线可以穿过空位，每个缺口都是突破口。",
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
  time_limit = 240,
  stars = { 2800, 3350, 3900 },
  on_win = bonus.time,
}
