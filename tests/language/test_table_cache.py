from racedsl.syntax import table_cache


def test_damaged_tables_are_worked_out_again_and_kept(tmp_path, monkeypatch):
    made, asked = table_cache.tables(), []
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / name)
    monkeypatch.setattr("racedsl.syntax.lark_tables.work_out_tables", lambda: asked.append(1) or made)
    load = table_cache.tables.__wrapped__
    assert (load(), load(), len(asked)) == (made, made, 1)
    [kept] = (tmp_path / "racedsl").iterdir()
    kept.write_bytes(kept.read_bytes()[:500])
    assert (load(), load(), len(asked)) == (made, made, 2)
