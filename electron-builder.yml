appId: org.lobatto.app
productName: Lobatto
directories: { output: dist, buildResources: resources/build }
# Everything but SQLite is in the bundles. Dawn and koffi are the command line's, and Chromium has its own Dawn.
files:
  - out/{main,preload,renderer}/**
  - '!node_modules/{webgpu,@webgpu,koffi,@koromix,debug,ms,node-addon-api}{,/**}'
  - '!node_modules/better-sqlite3/{deps,src}{,/**}'
asarUnpack: ['**/*.node']
# better-sqlite3 comes with Node-API builds for every system.
npmRebuild: false
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  resetAdHocDarwinSignature: true
fileAssociations:
  - { ext: lobatto, name: Lobatto project, description: Lobatto project, mimeType: application/x-lobatto, role: Editor }
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
linux:
  target: [AppImage, tar.gz]
  executableName: lobatto-app
  category: Science
mac:
  target: [{ target: dmg, arch: [arm64, x64] }]
  category: public.app-category.education
win:
  target: [nsis]
nsis:
  oneClick: false
  # Windows registers a file type only for an install that is for all users.
  perMachine: true
