local tale = require("tale")

return tale({
  picture = "lantern",
  opening = {
    en = "The river is crowded with floating lanterns. There are stepping stones, if you can clear a way to them.",
    zh = "河面上挤满了河灯。只要能清出一条路，就可以踩着石头过去。",
  },
  ending = {
    en = "On the far bank the mist is rising. The rabbit tries it with one paw, and it holds.",
    zh = "对岸升起了雾。小玉兔伸出一只爪子试了试，居然踩得住。",
  },
}, {
  api = 3,
  name = { en = "The river", zh = "河灯" },
  description = {
    en = "The current carries everything to the right, until it meets a stone.",
    zh = "河水把一切都推向右边，直到被石头挡住。",
  },
  layout = [[
    ? ? ? ? ? ? ? ? ? ?
    ? ? # ? ? ? ? # ? ?
    ? ? ? ? ? ? ? ? ? ?
    ? ? ? ? # # ? ? ? ?
    ? ? ? ? ? ? ? ? ? ?
  ]],
  tiles = 8,
  gravity = "right",
  time_limit = 110,
  backdrop = "pond",
})
