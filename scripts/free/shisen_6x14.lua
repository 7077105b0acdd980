---@type Level
return {
  name = { en = "Shisen-Sho 6×14", zh = "四川省 6×14" },
  description = {
    en = "Four of each tile, no time limit and no shuffles. Every deal can be cleared.",
    zh = "每种牌四张，不计时，不能洗牌。每一局都有解。",
  },
  rows = 6,
  cols = 14,
  tiles = 21,
  shuffles = 0,
  theme = "mahjong",
}
