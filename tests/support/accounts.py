"""Service accounts of the embedded cluster: their rights, their tokens and kubeconfigs for them."""

import yaml


def grant(ns, account, verbs, resources, *flags):
    role = f"{account}-{resources.replace('/', '-').replace(',', '-')}"
    ns.kubectl("create", "role", role, f"--verb={verbs}", f"--resource={resources}", *flags)
    ns.kubectl("create", "rolebinding", role, f"--role={role}", f"--serviceaccount={ns.name}:{account}")


def token(ns, account, *audiences):
    return ns.kubectl("create", "token", account, *(f"--audience={each}" for each in audiences)).strip()


def kubeconfig(ns, account, folder):
    settings = yaml.safe_load(ns.cluster.kubeconfig.read_text())
    settings["users"][0]["user"] = {"token": token(ns, account)}
    path = folder / f"{account}.kubeconfig"
    path.write_text(yaml.safe_dump(settings))
    return path
