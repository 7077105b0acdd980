local TRAY = 7
-- Each has a multiple of nine tiles.
local HEAPS = {
  small = { { "11111", "11111", "11111", "11111" }, { "1111", "1111", "1111" }, { "1_1", "1_1" } },
  medium = {
    { "_1111_", "111111", "111111", "111111", "111111", "_1111_" },
    { "11111", "11111", "11_11", "11111", "11111" },
    { "_11_", "1111", "1111", "_11_" },
    { "1_1", "___", "1_1" },
  },
  large = {
    { "_11111_", "1111111", "1111111", "111_111", "1111111", "1111111", "_11111_" },
    { "111111", "111111", "11__11", "11__11", "111111", "111111" },
    { "11111", "11111", "11111", "11111", "11111" },
    { "1111", "1111", "1111", "1111" },
    { "111", "111", "111" },
  },
}

-- Each nine tiles of an order in which they can be taken are three triples. Taken in that order, they never
-- leave more than six in the tray.
local function deal(game)
  local order, bag, kinds = game:clearing_order(1) or {}, {}, {}
  for _, taken in ipairs(order) do
    if #bag == 0 then
      for _ = 1, 3 do
        if #kinds == 0 then
          for kind = 1, #order // 9 + 3 do kinds[kind] = kind end
        end
        local kind = table.remove(kinds, game:random(1, #kinds))
        for _ = 1, 3 do bag[#bag + 1] = kind end
      end
    end
    game:set(taken[1], table.remove(bag, game:random(1, #bag)))
  end
end

---@type BoardGame
return {
  api = 3, game = "board", backdrop = "meadow", look = "tiles",
  name = { en = "Triple tile", zh = "三消叠叠乐" },
  description = { en = "Take tiles into the tray. Three alike vanish, and seven lose.", zh = "把牌收进托盘，三张相同即消除，放满七张就输。" },
  rules = {
    en = "Pick a tile that no other covers, and it goes into the tray. Three alike in the tray vanish.\nClear every tile to win. If seven tiles stay in the tray, you lose.\nEvery deal can be cleared.",
    zh = "点一张没有被压住的牌，它会进入托盘。托盘里有三张相同的牌就会消除。\n消除所有的牌即获胜；托盘里留下七张牌则失败。\n每一局都有解。",
  },
  options = { {
    id = "heap", name = { en = "Heap", zh = "牌堆" },
    choices = {
      { id = "medium", name = { en = "Medium", zh = "中" } },
      { id = "small", name = { en = "Small", zh = "小" } },
      { id = "large", name = { en = "Large", zh = "大" } },
    },
  } },
  setup = function(level, chosen) level.layers = HEAPS[chosen.heap] end,
  zones = { { id = "tray", size = TRAY } },
  preview = { "2 5 2", "7 2 5", "5 7 7" },
  on_start = deal,
  moves = function(game, add) add(game:free_tiles()) end,
  play = function(game, move)
    local kind, alike = game:get(move.to), {}
    game:take(move.to, "tray")
    game:sort("tray")
    for _, tile in ipairs(game:zone("tray")) do
      if tile.kind == kind then alike[#alike + 1] = tile end
    end
    if #alike == 3 then
      game:show()
      for _, tile in ipairs(alike) do game:remove(tile) end
      game:close_up("tray")
    end
    if #game:zone("tray") == TRAY then game:lose({ en = "The tray is full.", zh = "托盘满了。" }) end
    if game:count() == 0 then game:win() end
  end,
  -- A lone tile in the tray is further from leaving it than one of a pair.
  evaluate = function(game)
    local tray, kinds = game:zone("tray"), 0
    for i, tile in ipairs(tray) do
      if i == 1 or tile.kind ~= tray[i - 1].kind then kinds = kinds + 1 end
    end
    return -game:count() - #tray - 2 * kinds
  end,
}
