local campaign = require("campaign")
local sets = require("sets")

return campaign({
  api = 2,
  name = { en = "Farmyard", zh = "农家院" },
  description = {
    en = "A combo of six earns a gift. The wand removes any pair.",
    zh = "六连击可以得到奖励。魔杖能消去任意一对。",
  },
  rows = 6,
  cols = 8,
  tiles = sets("animals", "garden"),
  time_limit = 215,
  hints = 3,
  shuffles = 3,
  backdrop = "meadow",
  stars = { 2400, 2900, 3750 },
})
