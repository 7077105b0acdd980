local bonus = require("bonus")
local sets = require("sets")

---@type Level
return {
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
  time_limit = 220,
  stars = { 2400, 3050, 3550 },
  on_win = bonus.time,
}
