---@type Level
return {
  name = { en = "Easy", zh = "简单" },
  description = {
    en = "A small board with one pair of each kind.",
    zh = "小牌面，每种牌只有一对。",
  },
  rows = 6,
  cols = 5,
  tiles = 15,
  time_limit = 180,
}
