local campaign = require("campaign")
local sets = require("sets")

return campaign({
  api = 2,
  name = { en = "Fruit bowl", zh = "果盘" },
  description = {
    en = "A line cannot cross a tile, so start at the edge and work inward.",
    zh = "连线不能穿过别的牌，先从边缘消起。",
  },
  layout = [[
    ? ? ? ? ? ?
    ? ? ? ? ? ?
    ? ? ? ? ? ?
    . ? ? ? ? .
  ]],
  tiles = sets("fruit"),
  time_limit = 130,
  hints = 3,
  shuffles = 3,
  backdrop = "meadow",
  stars = { 1100, 1450, 1800 },
})
