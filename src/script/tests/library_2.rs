//! The library of API 2, and how a script comes by it.

use super::*;

/// What a function body gives in a script of this API.
#[track_caller]
fn value_in(api: u8, code: &str) -> String {
    let level = format!("return {{ api = {api}, description = tostring((function() {code} end)()) }}");
    start(&level).level().description.english().to_owned()
}

#[track_caller]
fn value(code: &str) -> String {
    value_in(2, code)
}

#[test]
fn it_agrees_with_plain_lua() {
    let cases = r##"
        local step, t = pairs({ 10, 20, 30 }); return step(t, 2)
        local step, t = pairs({ a = 1 }); return step(t), step(t, "a"), step({ 7 })
        local closed = false; pcall(coroutine.wrap(function() local _ <close> = setmetatable({}, { __close = function() closed = true end }); error("x") end)); return closed
        return pcall(math.random, "1")
        return (tostring(setmetatable({}, { __name = "Tile" })):match("%a+")), ("%s"):format(setmetatable({}, { __name = "Tile" })):match("%a+")
        return pcall(table.sort, { 1, "a" })
        return type(warn), type(getmetatable("")), getmetatable("").__index == string
        getmetatable("").__mod = string.format; return "%d!" % 3
        return pcall(table.insert, {}, 3, 1)
        return select(2, pcall(table.insert, 1, 1)), select(2, pcall(table.remove, { 1 }, 3)), select(2, pcall(table.concat, { {} }))
        return select(2, pcall(string.rep)), select(2, pcall(string.find, "a")), select(2, pcall(string.format, "%d")), select(2, pcall(pairs, nil)) ~= nil
        return select(2, pcall(setmetatable, 1, {})), select(2, pcall(next, 1)), select(2, pcall(table.sort, {1, 2}, 1))
        local t = { 1, 2, 3 }; table.insert(t, 4); table.insert(t, 1, 0); return table.remove(t, 2), table.remove(t), table.unpack(t)
        return table.concat(table.move({ 1, 2, 3 }, 1, 3, 2), ""), table.concat(table.move({ 1, 2, 3 }, 2, 3, 1, {}), ""), table.unpack({ 1, 2, 3 }, 2)
        local t = setmetatable({}, { __len = function() return 3 end, __index = function(_, i) return i * 2 end }); return table.concat(t, ",", 2), table.unpack(t)
        local t = setmetatable({ 3, 1, 2 }, {}); table.insert(t, 1, 9); table.sort(t, function(a, b) return a > b end); return table.remove(t), table.unpack(t)
        local t = setmetatable({}, { __pairs = function() return ipairs { 5 } end }); for _, v in pairs(t) do return v end
        return ("%5s|%-3d|%q|%x|%%|%s"):format("a", 1, "b\n", 255, nil), ("ab"):rep(3, ","), ("a.b"):find(".", 1, true), ("k=v"):match("(%w)=(%w)")
        local next_value = coroutine.wrap(function(a) return coroutine.yield(a + 1) * 2 end); return next_value(1), next_value(4), pcall(next_value)
        return 2 ^ 10, 10 ^ 15, 2 ^ -1, 9 ^ 0.5, 0 ^ 0
    "##;
    for case in cases.trim().lines() {
        let code = format!(
            "local all = table.pack((function() {case} end)())
             for place = 1, all.n do all[place] = tostring(all[place]) end
             return table.concat(all, ' ')"
        );
        assert_eq!(value(&code), mlua::Lua::new().load(&code).eval::<String>().unwrap(), "{case}");
    }
}

#[test]
fn nan_has_one_spelling_and_powers_are_pinned() {
    let code = "local all = {}
        for _, nan in ipairs { 0 / 0, -(0 / 0) } do
          all[#all + 1] = tostring(nan) .. ' ' .. nan .. (' %f %s '):format(nan, nan) .. table.concat { nan }
        end
        return table.concat(all, ' ')";
    assert_eq!(value(code), ["nan"; 10].join(" "));
    let powers = "local sum = 0 for i = 1, 2000 do sum = sum ~ string.unpack('j', string.pack('n', (i / 7) ^ 1.37)) end return sum";
    let expected = (1..=2000).fold(0, |sum, i| sum ^ libm::pow(f64::from(i) / 7.0, 1.37).to_bits() as i64);
    assert_eq!(value(powers), expected.to_string());
}

#[test]
fn a_large_set_can_be_emptied_with_next() {
    let code = "local set, last = {}, ''
        for i = 1, 100000 do set['k' .. i] = true end
        while next(set) do
          assert(next(set) > last)
          last = next(set)
          set[next(set)] = nil
        end
        return last";
    assert_eq!(value(code), "k99999");
}

/// API 1 sorts afresh each time, so it shows what API 2's cached lists must give.
#[test]
fn traversal_keeps_its_order_however_the_table_changes() {
    let code = "local t, sum, keys = {}, 0, { 'a', 'b', 'c', 'd', 1, 2, 3, 4, 5, -1, 2.5, true, false }
        local function note(key) for byte in tostring(key):gmatch('.') do sum = (sum * 31 + byte:byte()) % 1000003 end end
        for round = 1, 4000 do
          local key, step = keys[math.random(round % 1000 < 300 and 5 or 1, round % 1000 < 300 and 7 or #keys)], math.random(12)
          if round % 1000 == 0 then t = {} end
          if step == 1 then t[key] = 1 elseif step == 2 then rawset(t, key, 1) elseif step == 3 then t[key] = nil
          elseif step == 4 then for each in pairs(t) do note(each); t[key] = nil end
          elseif step == 5 then for each in next, t do note(each) end
          elseif step == 6 then for each in pairs(t) do for inner in pairs(t) do note(inner) end note(each) end
          else note((next(t))) end
        end
        return sum";
    assert_eq!(value(code), value_in(1, code));
    assert_eq!(value("return (next({ a = 1, b = 2, c = 3 }, 'b'))"), "c");
    assert_has(&value("return select(2, pcall(pairs, { [{}] = 1 }))"), "cannot order keys");
}

#[test]
fn sort_asks_what_api_1_asks() {
    let code = "local list, sum = {}, 0
        for index = 1, 777 do list[index] = index * 7919 % 1000 end
        table.sort(list, function(a, b) sum = (sum * 31 + a * 1000 + b) % 1000003; return a % 5 < b % 5 end)
        return sum .. ' ' .. table.concat(list, ' ', 1, 20)";
    assert_eq!(value(code), value_in(1, code));
}

#[test]
fn the_returned_table_decides_the_library_whatever_the_source_looks_like() {
    let seen = "type(warn) .. math.random(1 << 40) .. tostring({})";
    let described = |level: String| start(&level).level().description.english().to_owned();
    assert_eq!(
        described(format!("local api = 2; return {{ description = {seen} }}")),
        value_in(1, &format!("return {seen}"))
    );
    assert!(described(format!("return {{ api = 1 + 1, description = {seen} }}")).starts_with("function"));
    start("local api = 2; assert(not warn); return {}");
}

#[test]
fn scripts_of_both_versions_keep_their_own_library_in_one_game() {
    let hook = "on_start = function(game) game:set_counter(NAME, type(getmetatable('')) .. ('').who .. type(warn)) end";
    let level = format!("NAME = 'old'; string.who = 1; return {{ {hook} }}");
    let modifier = format!("NAME = 'new'; string.who = 2; return {{ api = 2, modifier = 'm', {hook} }}");
    let game = try_start(bundle(&level, &[&modifier])).unwrap();
    let shown: Vec<_> = game.state().hud.counters.iter().map(|(_, value)| value.english()).collect();
    assert_eq!(shown, ["boolean1nil", "table2function"]);
}

#[test]
fn floats_are_spelt_alike_on_every_system() {
    let code = "local inf = math.huge
        return ('%a %A %.1a %.0a %#010a %a %q|%05f|%+E|%-5g|%.2f '):format(0.75, -255.5, 1.09375, 1.5, 0, 5e-324, 0.1, inf, inf, -inf, 0.125) .. -inf";
    for api in [1, 2] {
        assert_eq!(
            value_in(api, code),
            "0x1.8p-1 -0X1.FFP+7 0x1.2p+0 0x2p+0 0x0000.p+0 0x0.0000000000001p-1022 0x1.999999999999ap-4|  inf|+INF|-inf |0.12 -inf"
        );
    }
}
