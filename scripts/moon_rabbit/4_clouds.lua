local tale = require("tale")

return tale({
  picture = "cloud",
  opening = {
    en = "Up here everything drifts upward: the teapot, the cakes, and now and then your shoes. Hold on to the lantern.",
    zh = "到了这儿，什么都往上飘：茶壶、月饼，有时还有你的鞋。可要把灯笼抓紧了。",
  },
  ending = {
    en = "The last cloud parts. There is the moon, low in the west and closer than the garden gate.",
    zh = "最后一朵云散开了。月亮就挂在西边，比花园的门还近。",
  },
}, {
  api = 3,
  name = { en = "The clouds", zh = "云上" },
  description = {
    en = "Everything floats up.",
    zh = "所有东西都会向上飘。",
  },
  layout = [[
    ? ? ? ? ? ? ? ? ? ?
    ? ? ? ? ? ? ? ? ? ?
    ? ? ? ? ? ? ? ? ? ?
    ? ? ? . . . . ? ? ?
    . ? ? ? ? ? ? ? ? .
    . . ? ? . . ? ? . .
  ]],
  tiles = 8,
  gravity = "up",
  time_limit = 110,
  backdrop = "peaks",
})
