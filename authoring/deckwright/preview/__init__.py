"""A live view of a game in a browser, in which it is also edited.

1. server.py serves routes.py behind guard.py, and tells session.py of each save. That draws faces.py, and
   describes them through views.py.
2. editor.py makes the page's edits. forms.py says what a form is; entries.py, settings.py and shapes.py are
   the things that have one. Other edits are planned by entry_edits.py, decks.py, looks.py and assets.py.
   history.py undoes an edit, and notices when another program has; offers.py then asks the designer.
3. page/ is the page: plain JavaScript modules, beginning with app.js.
"""
