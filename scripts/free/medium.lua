---@type Level
return {
  name = { en = "Medium", zh = "中等" },
  description = {
    en = "A square board, and less time for each pair.",
    zh = "方形牌面，每对的时间更少。",
  },
  rows = 6,
  cols = 6,
  tiles = 9,
  time_limit = 100,
}
