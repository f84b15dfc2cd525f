"""The browser that webkit.py drives: `python3 webkit_window.py PROFILE WIDTH HEIGHT LANGUAGE`.

WebKit's own MiniBrowser forgets everything under WebDriver, and its toolbar is wider than a phone.
This runs in the system's Python, which has GTK's bindings.
"""

import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")

from gi.repository import Gtk, WebKit2  # noqa: E402

profile, width, height, language = sys.argv[1:]

storage = WebKit2.WebsiteDataManager(base_data_directory=profile, base_cache_directory=f"{profile}/cache")
storage.set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY, None)
storage.get_cookie_manager().set_persistent_storage(
    f"{profile}/cookies.db", WebKit2.CookiePersistentStorage.SQLITE
)
context = WebKit2.WebContext(website_data_manager=storage)
context.set_preferred_languages([language])
context.set_automation_allowed(True)
settings = WebKit2.Settings(
    enable_write_console_messages_to_stdout=True,
)


def open_window(_session):
    view = WebKit2.WebView(web_context=context, settings=settings, is_controlled_by_automation=True)
    window = Gtk.Window(default_width=int(width), default_height=int(height), child=view)
    window.show_all()
    view.grab_focus()
    return view


def start(_context, session):
    about = WebKit2.ApplicationInfo()
    # Selenium asks for a browser of this name.
    about.set_name("MiniBrowser")
    about.set_version(WebKit2.get_major_version(), WebKit2.get_minor_version(), WebKit2.get_micro_version())
    session.set_application_info(about)
    session.connect("create-web-view", open_window)


context.connect("automation-started", start)
Gtk.main()
