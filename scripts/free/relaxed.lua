---@type Level
return {
  name = { en = "Relaxed", zh = "休闲" },
  description = {
    en = "No clock and no limits. Take your time.",
    zh = "不计时，不限次数，慢慢来。",
  },
  rows = 8,
  cols = 12,
  tiles = 24,
}
