return require("sokoban")({
  name = { en = "Sokoban 4: Back corner", zh = "推箱子 4：墙角" },
  layout = [[
    # # # # # # # #
    # # # . . . # #
    # . . . # $ . #
    # . # . $ . @ #
    # o o . . # # #
    # # # # # # # #
  ]],
})
