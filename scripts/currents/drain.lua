-- Passes act in order: every tile slides up or down first, and then sideways.
---@type Level
return {
  api = 3,
  name = { en = "The drain", zh = "向内集中" },
  description = {
    en = "Each quarter is drawn in toward the centre.",
    zh = "四个区域的牌都向中心聚拢。",
  },
  rows = 8,
  cols = 10,
  tiles = 18,
  time_limit = 240,
  backdrop = "bamboo",
  gravity = {
    { direction = "down", region = "top" },
    { direction = "up", region = "bottom" },
    { direction = "right", region = "left" },
    { direction = "left", region = "right" },
  },
}
