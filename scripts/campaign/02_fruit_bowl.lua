local bonus = require("bonus")
local sets = require("sets")

---@type Level
return {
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
  time_limit = 290,
  stars = { 1100, 3100, 3500 },
  on_win = bonus.time,
}
