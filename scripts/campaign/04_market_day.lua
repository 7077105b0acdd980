local bonus = require("bonus")
local sets = require("sets")

---@type Level
return {
  name = { en = "Market day", zh = "赶集" },
  description = {
    en = "A pair is 100 points. Reach 1,500 and you win, with tiles to spare.",
    zh = "每对 100 分。达到 1500 分即可过关，不必清空。",
  },
  rows = 5,
  cols = 8,
  tiles = sets("fruit", "garden"),
  target_score = 1500,
  time_limit = 270,
  stars = { 1500, 3150, 3500 },
  on_win = bonus.time,
}
