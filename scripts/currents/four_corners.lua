-- Passes act in order: every tile slides up or down first, and then sideways.
---@type Level
return {
  api = 3,
  name = { en = "Four corners", zh = "向外扩散" },
  description = {
    en = "Each quarter draws away to its own corner.",
    zh = "四个区域的牌各自向角落散开。",
  },
  rows = 8,
  cols = 10,
  tiles = 18,
  time_limit = 240,
  backdrop = "meadow",
  gravity = {
    { direction = "up", region = "top" },
    { direction = "down", region = "bottom" },
    { direction = "left", region = "left" },
    { direction = "right", region = "right" },
  },
}
