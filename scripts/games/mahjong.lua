local LAYOUTS = require("mahjong_layouts")

return require("mahjong")({
  name = { en = "Mahjong", zh = "麻将消消乐" },
  options = { {
    id = "layout", name = { en = "Layout", zh = "牌型" },
    choices = {
      { id = "turtle", name = { en = "Turtle", zh = "乌龟" } },
      { id = "pagoda", name = { en = "Pagoda", zh = "宝塔" } },
      { id = "butterfly", name = { en = "Butterfly", zh = "蝴蝶" } },
      { id = "courtyard", name = { en = "Courtyard", zh = "庭院" } },
      { id = "hill", name = { en = "Hill", zh = "小山" } },
    },
  } },
  setup = function(level, chosen) level.layers = LAYOUTS[chosen.layout] end,
  preview = { "32 1 10", "23 33 35", "5 28 14" },
})
