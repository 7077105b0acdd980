-- A direction can be a diagonal.
---@type Level
return {
  api = 3,
  name = { en = "Landslide", zh = "斜坡" },
  description = {
    en = "Tiles slide down and to the left, along the diagonals.",
    zh = "牌沿着斜线滑向左下方。",
  },
  rows = 8,
  cols = 10,
  tiles = 18,
  time_limit = 240,
  backdrop = "peaks",
  gravity = {
    { direction = "down_left", region = "all" },
  },
}
