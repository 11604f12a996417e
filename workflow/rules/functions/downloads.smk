# What the rules of ../downloads.smk call.


def addresses_of(source):
    return " ".join([source["url"], *source.get("also", [])])
