---@type Level
return {
  name = { en = "Hard", zh = "困难" },
  description = {
    en = "A big board of falling tiles, with three shuffles and three hints.",
    zh = "大牌面，牌会下落，洗牌和提示各限三次。",
  },
  rows = 8,
  cols = 14,
  tiles = 28,
  time_limit = 240,
  gravity = "down",
  shuffles = 3,
  hints = 3,
}
