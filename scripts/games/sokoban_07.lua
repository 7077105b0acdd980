return require("sokoban")({
  name = { en = "Sokoban 7: Round room", zh = "推箱子 7：圆屋" },
  layout = [[
    # # # # # # #
    # # . . @ # #
    # . $ . $ . #
    # . $ # o . #
    # . . o . o #
    # # . . . # #
    # # # # # # #
  ]],
})
