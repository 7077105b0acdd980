local campaign = require("campaign")
local sets = require("sets")

return campaign({
  api = 2,
  name = { en = "Picnic", zh = "野餐" },
  description = {
    en = "Match again before the meter drains to build a combo. Combos pay more.",
    zh = "在计量条耗尽之前继续消除就是连击，连击得分更高。",
  },
  rows = 4,
  cols = 8,
  tiles = sets("fruit", "treats"),
  time_limit = 175,
  hints = 3,
  shuffles = 3,
  backdrop = "meadow",
  stars = { 1600, 2100, 2600 },
})
