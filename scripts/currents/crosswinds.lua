-- Each pass slides the tiles of one region in one direction.
---@type Level
return {
  api = 3,
  name = { en = "Crosswinds", zh = "上左下右" },
  description = {
    en = "The top half slides left, and the bottom half slides right.",
    zh = "上半部分向左滑，下半部分向右滑。",
  },
  rows = 8,
  cols = 10,
  tiles = 18,
  time_limit = 240,
  backdrop = "shore",
  gravity = {
    { direction = "left", region = "top" },
    { direction = "right", region = "bottom" },
  },
}
