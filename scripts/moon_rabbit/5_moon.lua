local tale = require("tale")

return tale({
  picture = "moon",
  opening = {
    en = "While she was away, nobody swept. The moon is so cluttered that its light can hardly get out, and it pulls everything toward its middle.",
    zh = "它不在家，月亮就没人打扫。东西多得连月光都透不出来，还都被吸向月亮中间。",
  },
  ending = {
    en = "The moon shines out, round and clean. If you look up tonight, you can see her waving. That is the fourth mooncake in her paw.",
    zh = "月亮又圆又亮了。今晚抬头看看，就能看见它在招手，爪子里拿的正是第四个月饼。",
  },
}, {
  api = 3,
  name = { en = "The moon", zh = "月宫" },
  description = {
    en = "Tidy the moon. Everything is drawn to its middle.",
    zh = "把月亮打扫干净。所有东西都会被吸向中间。",
  },
  layout = [[
    . . ? ? ? ? . .
    . ? ? ? ? ? ? .
    ? ? ? ? ? ? ? ?
    ? ? ? ? ? ? ? ?
    ? ? ? ? ? ? ? ?
    ? ? ? ? ? ? ? ?
    . ? ? ? ? ? ? .
    . . ? ? ? ? . .
  ]],
  tiles = 8,
  gravity = { { "down", "top" }, { "up", "bottom" }, { "right", "left" }, { "left", "right" } },
  time_limit = 120,
  backdrop = "festival",
})
