---@type Level
return {
  name = { en = "Shisen-Sho 16×30", zh = "四川省 16×30" },
  description = {
    en = "The grand table: 480 tiles, no time limit and no shuffles. Every deal can be cleared.",
    zh = "四百八十张牌的大牌桌，不计时，不能洗牌。每一局都有解。",
  },
  rows = 16,
  cols = 30,
  tiles = 36,
  shuffles = 0,
  theme = "mahjong",
}
