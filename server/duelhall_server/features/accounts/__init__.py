"""Accounts: a name and a password, for those who want them, and the devices that a player is signed in on."""

from duelhall_server.features.accounts import device_pages, offer, password_pages, signing_in, store
from duelhall_server.features.accounts.password_pages import password_first
from duelhall_server.features.accounts.passwords import Hashed, generated_password, hash_password
from duelhall_server.features.accounts.store import enrol, reset_password
from duelhall_server.store.schema import rows_of
from duelhall_server.ui.feature import Feature
from duelhall_shared.requests import Register

__all__ = [
    "FEATURE",
    "Hashed",
    "enrol",
    "generated_password",
    "hash_password",
    "password_first",
    "reset_password",
]

FEATURE = Feature(
    pages=(
        password_pages.choose_password,
        device_pages.all_devices,
        device_pages.sign_in,
        device_pages.warn_a_guest,
    ),
    commands=device_pages.COMMANDS,
    me_parts=(device_pages.on_own_page,),
    at_home=(offer.offer_an_account, offer.remind_after_recovery),
    named=(offer.offer_to_sign_in,),
    routes=(f"{__name__}.routes",),
    handlers=((Register, password_pages.take_register),),
    hellos=(signing_in.by_login,),
    admits=(signing_in.admit_members,),
    services=(password_pages.Confirmations,),
    due=((60, signing_in.end_shared_sign_ins),),
    erased=(rows_of(store.accounts.c.player),),
)
