-- Each pass slides the tiles of one region in one direction.
---@type Level
return {
  api = 3,
  name = { en = "Mill wheel", zh = "左下右上" },
  description = {
    en = "The left half falls, and the right half rises.",
    zh = "左半部分向下落，右半部分向上升。",
  },
  rows = 8,
  cols = 10,
  tiles = 18,
  time_limit = 240,
  backdrop = "pond",
  gravity = {
    { direction = "down", region = "left" },
    { direction = "up", region = "right" },
  },
}
