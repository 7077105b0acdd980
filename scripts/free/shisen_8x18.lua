---@type Level
return {
  name = { en = "Shisen-Sho 8×18", zh = "四川省 8×18" },
  description = {
    en = "Four of each tile, no time limit and no shuffles. Every deal can be cleared.",
    zh = "每种牌四张，不计时，不能洗牌。每一局都有解。",
  },
  rows = 8,
  cols = 18,
  tiles = 36,
  shuffles = 0,
  theme = "mahjong",
}
