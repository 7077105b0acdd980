-- Fifty tiles of six kinds, 100 points a pair, and two minutes to clear them.
---@type Level
return {
  name = { en = "Classic", zh = "经典连连看" },
  description = {
    en = "Join two alike with a line of at most two turns.",
    zh = "用最多拐两个弯的线连接两张相同的牌。",
  },
  rows = 5,
  cols = 10,
  tiles = 6,
  time_limit = 120,
}
