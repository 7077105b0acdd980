-- Kinds 1 to 13 are the hearts from ace to king, and the other suits follow.
local SUITS = { "hearts", "diamonds", "clubs", "spades" }
local CHINESE = { hearts = "红桃", diamonds = "方块", clubs = "梅花", spades = "黑桃" }
local function suit(kind) return SUITS[(kind - 1) // 13 + 1] end
local function rank(kind) return (kind - 1) % 13 + 1 end
local function sign(name) return { picture = "art/cards/" .. name .. ".svg" } end

local HONOURS = { [1] = { "Ace", "A" }, [11] = { "Jack", "J" }, [12] = { "Queen", "Q" }, [13] = { "King", "K" } }
local faces, kind_names, picture_names, choices = {}, {}, {}, {}
for kind = 1, 52 do
  local words = HONOURS[rank(kind)] or { rank(kind), rank(kind) }
  faces[kind] = sign(suit(kind) .. "_" .. rank(kind))
  kind_names[kind] = { en = words[1] .. " of " .. suit(kind), zh = CHINESE[suit(kind)] .. words[2] }
end
for i, id in ipairs(SUITS) do
  local name = { en = id:sub(1, 1):upper() .. id:sub(2), zh = CHINESE[id] }
  choices[i], picture_names[sign(id).picture] = { id = id, name = name, face = sign(id) }, name
end

---@type BoardGame
return {
  api = 3, game = "board", look = "cards", backdrop = "festival", players = { 2, 5 }, faces = faces, choices = choices,
  kind_names = kind_names, picture_names = picture_names,
  name = { en = "Crazy Eights", zh = "疯狂八点" },
  description = { en = "Match the suit or the rank, and be the first to empty your hand.", zh = "跟花色或跟点数，最先出完手牌即胜。" },
  rules = {
    en = "Two players get seven cards each, and more get five. Only you see your hand.\nPlay a card of the same suit or rank as the top of the pile. An eight goes on anything, and you name the suit that must follow.\nIf you cannot play, take a card from the deck, which ends your turn. When the deck runs out, the pile is shuffled into a new one.\nThe first to have no cards wins.",
    zh = "两人时每人发七张牌，人多时每人五张。手牌只有自己看得见。\n打出一张与牌堆顶花色或点数相同的牌。8 可以随时打出，并由你指定下家要跟的花色。\n无牌可出时摸一张牌，本轮结束。牌摸完了，就把打出的牌洗匀再用。\n最先出完手牌的人获胜。",
  },
  preview = { "8 47 21 34" },
  zones = {
    { id = "deck", size = 52, shape = "pile", seen_by = "nobody" },
    { id = "pile", size = 52, shape = "pile" },
    { id = "hand", size = 52, shape = "fan", owner = "each" },
  },
  on_start = function(game)
    for kind = 1, 52 do game:fill("deck", kind) end
    game:shuffle("deck")
    for player = 1, game:players() do
      game:take("deck", game:zone("hand", player), game:players() == 2 and 7 or 5)
      game:sort(game:zone("hand", player))
    end
    repeat game:take("deck", "pile") until rank(game:top("pile").kind) ~= 8
    game.vars.suit = suit(game:top("pile").kind)
  end,
  moves = function(game)
    local list, pile = {}, game:zone("pile")
    for _, card in ipairs(game:zone("hand")) do
      if rank(card.kind) == 8 then
        for _, named in ipairs(SUITS) do list[#list + 1] = { from = card, to = pile, choice = named } end
      elseif suit(card.kind) == game.vars.suit or rank(card.kind) == rank(pile[#pile].kind) then
        list[#list + 1] = { from = card, to = pile }
      end
    end
    if #list == 0 and game:top("deck") then return { { to = game:zone("deck") } } end
    return list
  end,
  play = function(game, move)
    local pile = game:zone("pile")
    if move.from then
      game.vars.suit = move.choice or suit(game:get(move.from))
      game:set_badge(pile[#pile], nil)
      game:set_badge(move.from, move.choice and sign(move.choice))
      game:move(move.from, pile)
    else
      game:take("deck", "hand")
    end
    game:sort("hand")
    if not game:top("hand") then return game:win({ en = "No cards left.", zh = "手牌出完了。" }) end
    if not game:top("deck") then
      for i = 1, #game:zone("pile") - 1 do game:move({ row = pile.row, col = i }, game:zone("deck")) end
      game:close_up("pile")
      game:shuffle("deck")
    end
  end,
  on_stuck = function(game) game:pass() end,
}
