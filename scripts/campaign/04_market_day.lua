local campaign = require("campaign")
local sets = require("sets")

return campaign({
  api = 2,
  name = { en = "Market day", zh = "赶集" },
  description = {
    en = "A pair is 100 points. Reach 1,500 and you win, with tiles to spare.",
    zh = "每对 100 分。达到 1500 分即可过关，不必清空。",
  },
  rows = 5,
  cols = 8,
  tiles = sets("fruit", "garden"),
  target_score = 1500,
  time_limit = 150,
  hints = 3,
  shuffles = 3,
  backdrop = "meadow",
  stars = { 1500, 1900, 2350 },
})
