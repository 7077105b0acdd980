return require("sokoban")({
  name = { en = "Sokoban", zh = "推箱子" },
  layout = [[
    # # # # # # #
    # . . . . . #
    # @ $ . . o #
    # . . . $ . #
    # . . . o . #
    # # # # # # #
  ]],
})
