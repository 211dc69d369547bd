"""Lets commands read or change repositories, and plant nothing that git would run outside."""
